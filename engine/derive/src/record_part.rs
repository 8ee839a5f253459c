//! The code of `#[derive(RecordPart)]`.

use crate::fields::Layout;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DataEnum, DeriveInput, Error, Result};

pub(crate) fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let (rebuild, find) = match &input.data {
        Data::Struct(data) => {
            let layout = Layout::parse(&data.fields)?;
            let shape = layout.shape();
            let find = layout.find_reference();
            (layout.rebuild(&quote!(Self)), quote!(let Self #shape = self; #find))
        }
        Data::Enum(data) => for_enum(data)?,
        Data::Union(_) => return Err(Error::new_spanned(input, "use an enum")),
    };
    let name = &input.ident;
    Ok(quote! {
        #[automatically_derived]
        #[allow(unused_mut, unused_variables)]
        impl crate::wire::RecordPart for #name {
            #[inline]
            fn rebuild(json: crate::wire::Json<'_>) -> std::result::Result<Self, crate::wire::RebuildError> {
                #rebuild
            }
            #[inline]
            fn find_reference(
                &self,
                is_wanted: &mut impl FnMut(u32) -> bool,
            ) -> std::ops::ControlFlow<crate::wire::FieldPath> {
                #find
            }
        }
    })
}

/// The bodies of `rebuild` and `find_reference`. A variant is an object whose `kind` is its name.
fn for_enum(data: &DataEnum) -> Result<(TokenStream, TokenStream)> {
    let mut labels = vec![];
    let mut rebuilds = vec![];
    let mut finds = vec![];
    for variant in &data.variants {
        let ident = &variant.ident;
        let layout = Layout::parse(&variant.fields)?;
        let shape = layout.shape();
        let find = layout.find_reference();
        labels.push(ident.to_string());
        rebuilds.push(layout.rebuild(&quote!(Self::#ident)));
        finds.push(quote!(Self::#ident #shape => { #find }));
    }
    let rebuild = quote! {
        let mut fields = crate::wire::JsonFields::of_any(json)?;
        let kind: String = fields.take("kind")?;
        let json = fields.into_rest();
        match kind.as_str() {
            #(#labels => { #rebuilds })*
            _ => Err(crate::wire::unknown_name("kind", &kind, &[#(#labels),*])),
        }
    };
    Ok((rebuild, quote!(match self { #(#finds)* })))
}
