//! `#[derive(Wire)]`: one declaration that reads, writes and describes a binary format. `#[derive(RecordPart)]`
//! rebuilds it from that description.
//!
//! The attributes are documented on the engine's `wire` module, the only place where the derive can be used.

mod fields;
mod record_part;

use fields::Layout;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DataEnum, DeriveInput, Error, Fields, Result, Type, parse_macro_input};

/// Derives `Wire` and `Describe`, and for an enum `Union` too.
#[proc_macro_derive(Wire, attributes(wire))]
pub fn derive_wire(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let expanded = match &input.data {
        Data::Struct(data) => for_struct(&input, &data.fields),
        Data::Enum(data) => for_enum(&input, data),
        Data::Union(_) => Err(Error::new_spanned(&input, "use an enum with a `repr` and discriminants")),
    };
    expanded.unwrap_or_else(Error::into_compile_error).into()
}

/// Derives `RecordPart`.
#[proc_macro_derive(RecordPart, attributes(wire))]
pub fn derive_record_part(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    record_part::expand(&input).unwrap_or_else(Error::into_compile_error).into()
}

fn for_struct(input: &DeriveInput, fields: &Fields) -> Result<TokenStream> {
    let name = &input.ident;
    let layout = Layout::parse(fields)?;
    let shape = layout.shape();
    let read = layout.read();
    let write = layout.write();
    let tree = layout.tree();
    let words = layout.words();
    let fixed_size = layout.fixed_size();
    Ok(quote! {
        #[automatically_derived]
        #[allow(unused_variables)]
        impl crate::wire::Wire for #name {
            const FIXED_SIZE: Option<usize> = #fixed_size;
            #[inline]
            fn read(reader: &mut crate::wire::Reader<'_, impl crate::wire::Observer>) -> crate::wire::Result<Self> {
                #read
                Ok(Self #shape)
            }
            fn write(&self, writer: &mut crate::wire::Writer) {
                let Self #shape = self;
                #write
            }
        }
        #[automatically_derived]
        impl crate::wire::Describe for #name {
            fn describe(&self) -> crate::wire::Node {
                let Self #shape = self;
                #tree
            }
            #[inline]
            fn add_words(words: &mut Vec<&'static str>) {
                #words
            }
        }
    })
}

fn for_enum(input: &DeriveInput, data: &DataEnum) -> Result<TokenStream> {
    let name = &input.ident;
    let repr = input.attrs.iter().find(|attribute| attribute.path().is_ident("repr"));
    let tag_type: Type =
        repr.ok_or_else(|| Error::new_spanned(name, "`repr` must give the tag's type"))?.parse_args()?;

    let mut reads = vec![];
    let mut writes = vec![];
    let mut tags = vec![];
    let mut labels = vec![];
    let mut trees = vec![];
    let mut all_words = vec![];
    let mut own_words = vec![];
    for variant in &data.variants {
        let (_, tag) = variant.discriminant.as_ref().ok_or_else(|| Error::new_spanned(variant, "give it a tag"))?;
        let ident = &variant.ident;
        let label = variant.ident.to_string();
        let layout = Layout::parse(&variant.fields)?;
        let shape = layout.shape();
        let read = layout.read();
        let write = layout.write();
        let tree = layout.tree();
        reads.push(quote!(#tag => { #read Ok(Self::#ident #shape) }));
        writes.push(quote!(Self::#ident #shape => { #write }));
        tags.push(quote!(Self::#ident { .. } => #tag));
        labels.push(quote!(Self::#ident { .. } => #label));
        trees.push(quote!(Self::#ident #shape => #tree));
        let words = layout.words();
        all_words.push(quote!(words.push(#label); #words));
        own_words.push(quote!(Self::#ident { .. } => { #words }));
    }
    let label = name.to_string();
    Ok(quote! {
        #[automatically_derived]
        #[allow(unused_variables)]
        impl crate::wire::Union for #name {
            type Tag = #tag_type;
            fn tag(&self) -> #tag_type {
                match self { #(#tags,)* }
            }
            fn name(&self) -> &'static str {
                match self { #(#labels,)* }
            }
            fn read_body(tag: #tag_type, reader: &mut crate::wire::Reader<'_, impl crate::wire::Observer>) -> crate::wire::Result<Self> {
                match tag {
                    #(#reads)*
                    _ => Err(reader.error(crate::wire::Fault::UnknownTag {
                        of: #label,
                        type_id: std::any::TypeId::of::<Self>(),
                        tag: tag.into(),
                    })),
                }
            }
            fn write_body(&self, writer: &mut crate::wire::Writer) {
                match self { #(#writes)* }
            }
        }
        #[automatically_derived]
        impl crate::wire::Wire for #name {
            fn read(reader: &mut crate::wire::Reader<'_, impl crate::wire::Observer>) -> crate::wire::Result<Self> {
                let tag = reader.read_word("kind")?;
                crate::wire::Union::read_body(tag, reader)
            }
            fn write(&self, writer: &mut crate::wire::Writer) {
                writer.write(&crate::wire::Union::tag(self));
                crate::wire::Union::write_body(self, writer);
            }
        }
        #[automatically_derived]
        impl crate::wire::Describe for #name {
            fn describe(&self) -> crate::wire::Node {
                let body = match self { #(#trees,)* };
                body.of_kind(crate::wire::Union::name(self))
            }
            #[inline]
            fn add_words(words: &mut Vec<&'static str>) {
                words.extend_from_slice(&["kind", "value"]);
                #(#all_words)*
            }
            #[inline]
            fn add_own_words(&self, words: &mut Vec<&'static str>) {
                words.push("value");
                match self { #(#own_words)* }
            }
        }
    })
}
